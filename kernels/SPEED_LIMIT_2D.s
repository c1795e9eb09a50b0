# Written by `cargo xtask kernels`.
lw $3, 88($6)
lw $8, 144($6)
lw $5, 84($6)
lw $2, 0($4)
lw $9, 96($6)
lui $10, %hi({HalfLog})
lui $6, 7
addiu $10, $10, %lo({HalfLog})
ori $6, $6, 65528
addu $25, $2, $7
lui $7, %hi({Power})
addiu $1, $7, %lo({Power})
202:
lw $15, 20($25)
lw $24, 16($25)
bne $9, $0, 312f
ori $14, $0, 13
322:
addu $11, $15, $3
sll $7, $11, 1
xor $7, $11, $7
addu $15, $24, $5
sll $12, $15, 1
xor $12, $15, $12
or $7, $12, $7
srl $7, $7, 1
mtc2 $7, $30
sw $15, 16($25)
nop
mfc2 $7, $31
lw $12, 0($25)
addiu $7, $7, -1
sllv $13, $11, $7
sllv $15, $15, $7
sra $13, $13, 17
sra $15, $15, 17
mtc2 $15, $9
mtc2 $13, $10
nop
nop
.word 0x4AA00428
addiu $7, $7, -17
sw $11, 20($25)
and $24, $12, $6
mfc2 $12, $25
mfc2 $11, $26
sll $7, $7, 12
addu $12, $12, $11
mtc2 $12, $30
nop
nop
mfc2 $11, $31
mtc2 $15, $9
sllv $12, $12, $11
srl $12, $12, 21
andi $12, $12, 1022
addu $12, $10, $12
lh $12, 0($12)
xori $11, $11, 31
sll $11, $11, 11
addu $15, $12, $11
subu $12, $8, $15
sra $11, $12, 2
subu $7, $15, $7
subu $7, $7, $8
andi $11, $11, 1022
blez $7, 212f
addu $11, $1, $11
lh $7, 0($11)
mtc2 $13, $10
sra $11, $12, 12
mtc2 $7, $8
subu $7, $14, $11
addiu $11, $7, -31
.word 0x4B90003D
sra $7, $11, 31
and $7, $11, $7
addiu $12, $7, 31
mfc2 $7, $25
mfc2 $11, $26
srav $7, $7, $12
sw $7, 16($25)
srav $7, $11, $12
sw $7, 20($25)
bne $24, $0, 202b
addu $25, $2, $24
222:
move $2, $0
jr $31
addiu $29, $29, 0
212:
bne $24, $0, 202b
addu $25, $2, $24
b 222b
nop
312:
lw $13, 8($4)
lui $12, 40503
sra $11, $24, 31
sra $7, $15, 31
ori $12, $12, 31161
mult $13, $12
mflo $12
xor $11, $12, $11
xor $7, $12, $7
mult $24, $9
mflo $13
mfhi $12
sltu $11, $11, $13
subu $12, $24, $12
mult $15, $9
subu $24, $12, $11
mflo $11
sltu $7, $7, $11
mfhi $11
subu $11, $15, $11
b 322b
subu $15, $11, $7
