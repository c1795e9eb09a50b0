# Written by `cargo xtask kernels`.
lw $9, 8($4)
lw $3, 0($4)
lw $8, 24($4)
lui $2, 40503
ori $2, $2, 31161
mult $9, $2
lw $9, 80($6)
lw $4, 4($4)
move $6, $7
mflo $15
subu $24, $0, $9
212:
andi $9, $8, 128
addu $11, $24, $15
lui $10, 32747
srl $7, $24, 7
xor $12, $11, $7
lui $7, %hi({Sine})
srl $11, $11, 16
xor $11, $12, $11
ori $10, $10, 13613
mult $11, $10
addiu $7, $7, %lo({Sine})
lw $11, 1316($5)
addu $14, $3, $6
mflo $10
srl $6, $10, 15
bne $9, $0, 532f
xor $10, $10, $6
542:
nop
srl $6, $10, 10
andi $9, $6, 2047
sll $6, $10, 1
andi $6, $6, 2046
addu $7, $7, $6
lh $6, 512($7)
sll $13, $11, 2
srl $12, $10, 21
subu $11, $12, $9
sra $10, $11, 31
sra $9, $13, 11
and $10, $11, $10
subu $10, $12, $10
mult $10, $9
lw $10, 0($14)
mflo $9
sll $6, $6, 18
andi $11, $8, 2
bne $11, $0, 722f
addu $15, $15, $2
732:
mult $9, $6
lui $6, 7
ori $6, $6, 65528
lh $11, 0($7)
sw $0, 12($14)
addiu $4, $4, -1
mfhi $7
and $6, $10, $6
sll $10, $11, 18
mult $9, $10
sw $7, 8($14)
mfhi $7
bne $4, $0, 212b
sw $7, 16($14)
232:
subu $2, $14, $3
jr $31
addiu $29, $29, 0
532:
b 542b
lw $10, 8($14)
722:
b 732b
move $9, $13
