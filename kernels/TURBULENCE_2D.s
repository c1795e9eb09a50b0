# Written by `cargo xtask kernels`.
lui $2, 65534
lw $10, 136($6)
lw $3, 52($5)
lw $11, 28($5)
lw $8, 8($4)
ori $2, $2, 24576
lui $9, 65535
addu $10, $11, $10
ori $11, $9, 12288
lui $9, 1
lw $13, 12($6)
addu $2, $10, $2
mult $8, $3
sra $3, $2, 31
lui $8, %hi({Sine})
and $14, $2, $3
lw $3, 48($5)
lui $12, %hi({Power})
lui $2, 16384
ori $10, $0, 13
ori $9, $9, 40960
addu $14, $14, $9
lw $9, 0($4)
lui $4, 7
addu $11, $14, $11
sra $14, $11, 12
subu $15, $10, $14
mflo $10
lw $6, 16($6)
addiu $12, $12, %lo({Power})
addu $14, $13, $2
addu $13, $9, $7
addiu $24, $15, -31
mult $3, $14
lw $7, 8($13)
srl $14, $10, 16
sra $15, $24, 31
addiu $8, $8, %lo({Sine})
sra $11, $11, 2
andi $11, $11, 1022
lw $1, 36($5)
mfhi $5
srl $25, $10, 16
addu $2, $6, $2
addu $11, $12, $11
addiu $6, $25, 8
lh $11, 0($11)
srl $10, $10, 18
mult $3, $2
subu $2, $10, $14
addiu $12, $2, 8
and $14, $24, $15
lw $10, 0($13)
lw $2, 12($13)
ori $4, $4, 65528
addiu $14, $14, 31
mfhi $15
subu $12, $12, $15
xor $11, $11, $1
subu $1, $6, $5
722:
mult $3, $7
and $5, $10, $4
move $25, $13
addu $13, $9, $5
lw $10, 0($13)
mfhi $5
addu $5, $5, $1
sra $5, $5, 3
andi $5, $5, 2046
mult $3, $2
addu $2, $8, $5
lh $2, 512($2)
lw $7, 8($13)
mfhi $5
addu $5, $5, $12
sra $5, $5, 3
andi $5, $5, 2046
addu $5, $8, $5
sll $2, $2, 1
lh $5, 0($5)
lw $15, 20($25)
sll $5, $5, 1
mtc2 $5, $9
mtc2 $2, $10
mtc2 $11, $8
nop
nop
.word 0x4B90003D
lw $24, 16($25)
mfc2 $5, $25
mfc2 $6, $26
lw $2, 12($13)
srav $5, $5, $14
addu $5, $24, $5
sw $5, 16($25)
srav $5, $6, $14
addu $5, $15, $5
bne $13, $9, 722b
sw $5, 20($25)
742:
move $2, $0
jr $31
addiu $29, $29, 0
